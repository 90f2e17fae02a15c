"""Everything with a widget: the knob and its explorers, the game, the drill and the form."""
