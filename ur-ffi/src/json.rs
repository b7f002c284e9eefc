//! RoyalUr.net games.
