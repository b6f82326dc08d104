"""Made-up loan applications, each labelled with whether the borrower defaulted."""

import numpy as np
import torch

from callthecurve.training import Examples

AMOUNTS = ("income", "loan size", "credit score", "age", "years in job", "other debts")
CATEGORIES = {
    "home": ("rents", "mortgage", "owns"),
    "purpose": ("car", "study", "business"),
    "work": ("salaried", "self-employed", "casual"),
}


def loans(rows: int = 1200, seed: int = 7) -> Examples:
    """Six standardised amounts and three one-hot categories: nine features in 15 columns."""
    generator = np.random.default_rng(seed)
    amounts = generator.standard_normal((rows, len(AMOUNTS)))
    categories = generator.integers(3, size=(rows, len(CATEGORIES)))
    income, size, score, age, years, debts = amounts.T
    home, purpose, work = categories.T

    straight = 0.9 * (size - income) - 1.3 * score - 0.4 * years + 0.5 * debts
    # No straight line captures these: debts hurt more on a large loan, and the young and the old both default more.
    curved = 0.9 * size * debts + 1.0 * np.abs(age)
    by_category = 0.5 * (home == 0) + 0.6 * (purpose == 2) + 0.7 * (work == 2)
    risk = straight + curved + by_category - 3.2
    defaulted = generator.random(rows) < 1 / (1 + np.exp(-risk))

    columns = np.hstack([amounts, np.eye(3)[categories].reshape(rows, -1)])
    return Examples(torch.tensor(columns, dtype=torch.float32), torch.tensor(defaulted, dtype=torch.float32)[:, None])
