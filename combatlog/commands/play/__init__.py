"""`combatlog play`: a prompt that stays open, with the same commands as the shell."""
