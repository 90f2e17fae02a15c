"""The checker, the kinds of question, and the drill's rules. bank/ holds the course's questions."""
