"""The stated limits. docs/guide.md lists them for users."""

MAX_FILE_BYTES = 50 * 1024 * 1024
MAX_ROWS = 200_000
MAX_COLUMNS = 1_000
# Rows times columns, and rows times terms. 10,000 images of 28 x 28 pixels fit.
MAX_CELLS = 8_000_000
# Made of a table's categories, or by degree 2 on more than two columns. 43 columns make 989.
MAX_TERMS = 1_000
MAX_CLASSES = 32
# The different values that one column of categories may hold.
MAX_CATEGORIES = 10_000
# The terms that one such column becomes. With more categories, the rarest share the last term.
# It must stay below 63: see `learning/lookups.py`.
MAX_CATEGORY_TERMS = 50
# Squares and sums of coordinates must stay finite.
MAX_COORDINATE = 1e100

MAX_SEED = 2**32 - 1
MAX_STEPS = 100_000
# One run: see `training.step_work`, and the count of numbers that it keeps in one table.
MAX_WORK = 1_500_000_000
MAX_STORED_NUMBERS = 6_000_000
# Of whitened descent: classifiers times features squared.
MAX_MOMENTS = 10 * (1 + MAX_TERMS) ** 2
# Of Newton's method: the weights that are solved for together. Under the joint strategy that is
# classes times terms, and under the others it is the terms.
MAX_NEWTON_WEIGHTS = 1 + MAX_TERMS
# Runs that are compared side by side, all together.
MAX_COMPARED_WORK, MAX_COMPARED_NUMBERS = 2 * MAX_WORK, 4 * MAX_STORED_NUMBERS

MAX_LINK_LENGTH = 8_000
