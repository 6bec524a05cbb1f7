def opening_of(lines): return 0
