"""The shared base: squares, pieces, a board as the solvers read it, arguments and stopping."""
