"""The archive as a whole: its contracts with their terms in force, listed, exported and put in a calendar."""
