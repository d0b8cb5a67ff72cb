"""The learned part of the default focuser: how likely each sentence is to answer a question."""
