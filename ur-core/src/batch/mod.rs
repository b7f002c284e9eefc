//! Many positions or games at once.
