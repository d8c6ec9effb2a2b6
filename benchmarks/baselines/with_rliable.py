"""Four aggregates by rliable, of an array of [method, seed, task]. Prints the seconds taken and the figures."""

import json
import sys
import time

import numpy as np
from rliable import library, metrics

AGGREGATES = (metrics.aggregate_iqm, metrics.aggregate_mean, metrics.aggregate_median, metrics.aggregate_optimality_gap)

scores = dict(enumerate(np.load(sys.argv[1])))
began = time.process_time()
values, intervals = library.get_interval_estimates(
    scores, lambda runs: np.array([aggregate(runs) for aggregate in AGGREGATES]), reps=10_000
)
took = time.process_time() - began
print(json.dumps([took, [np.vstack([values[method], intervals[method]]).T.tolist() for method in scores]]))
