"""All that a plugin's author reads: the contract, the universe, the study and the ranking."""
