"""Sessions as the tables of CRITT's Translation Process Research Database (Carl 2012)."""
