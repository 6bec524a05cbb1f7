"""The actions, by subject, with the controls that several pages share. May import ui and web."""
