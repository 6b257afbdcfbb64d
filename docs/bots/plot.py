"""Draws training.png, beside this file, from a training run.

python docs/bots/plot.py FOLDER
"""

import sys
from pathlib import Path

import matplotlib.pyplot as plt
import numpy as np

SMOOTH = 10  # exams in the running mean
TITLES = {"duel": "Duel network, two seats", "crowd": "Crowd network, four seats"}

figure, panels = plt.subplots(1, 2, figsize=(9, 3.2), layout="constrained")
for panel, (name, title) in zip(panels, TITLES.items(), strict=True):
    games, _, score = np.loadtxt(Path(sys.argv[1], f"{name}.csv"), delimiter=",", skiprows=1).T
    mean = [score[max(0, end - SMOOTH) : end].mean() for end in range(1, len(score) + 1)]
    panel.plot(games / 1e6, 100 * score, ".", color="silver", label="1,001 games")
    panel.plot(games / 1e6, 100 * np.array(mean), color="navy", label=f"mean of the last {SMOOTH}")
    panel.set(title=title, xlabel="million games of self-play")
    panel.grid(alpha=0.3)
panels[0].set_ylabel("score against greedy, no solver (%)")
panels[0].legend(loc="lower right")
figure.savefig(Path(__file__).with_name("training.png"), dpi=100)
