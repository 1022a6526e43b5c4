"""What all features show things with: typed replies, an entry's words, and text layout."""
