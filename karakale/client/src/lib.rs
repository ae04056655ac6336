//! A player's side of a match.
