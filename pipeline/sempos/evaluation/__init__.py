"""From texts to scores, findings and explanations. Start at `evaluator.py`."""
