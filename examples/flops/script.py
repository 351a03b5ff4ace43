"""Some NumPy work to count: wavemeter flops -- python3 script.py"""

import numpy as np

matrix = np.random.default_rng(1).random((1000, 1000))
product = matrix @ matrix  # 2 n^3 FLOPs
solution = np.linalg.solve(product, matrix[0])  # 2/3 n^3
spectrum = np.fft.fft2(np.exp(-matrix))
