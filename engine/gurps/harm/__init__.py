"""What can befall a body: injury, fatigue, a hold, a fall or a flight."""
