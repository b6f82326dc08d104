"""Handwritten digits, 8 × 8 pixels each.

E. Alpaydin and C. Kaynak, Optical Recognition of Handwritten Digits, UCI Machine Learning Repository (1998), CC BY 4.0.
scikit-learn ships these 1,797 of them, so nothing is downloaded.
"""

import torch
from sklearn.datasets import load_digits

from callthecurve.training import Examples


def small_digits() -> Examples:
    """Ink from 0 to 16 in 64 columns, and the digit."""
    pixels, digits = load_digits(return_X_y=True)
    return Examples(torch.tensor(pixels, dtype=torch.float32), torch.tensor(digits))
