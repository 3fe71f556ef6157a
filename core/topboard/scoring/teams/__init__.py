"""Teams: boards, matches and the ranking."""
