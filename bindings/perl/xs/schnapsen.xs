MODULE = Game::RoyalUr    PACKAGE = Game::Schnapsen
