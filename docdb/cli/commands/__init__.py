"""The commands, a module for each subject. Each calls the API and prints."""
