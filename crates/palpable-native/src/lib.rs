//! What a desktop tells a game about its user.
