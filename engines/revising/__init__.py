"""Pick and revise (Aleze et al., section 4): translating again with chosen phrases kept."""
