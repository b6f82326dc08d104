"""The clinic's faults, fixes and tests, and the rules by which a case is judged fair.

Each `clinic_*.py` beside this folder is a ward: one data set and one network, in which the faults are planted.
"""
