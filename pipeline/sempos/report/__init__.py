"""Results for people: tables, explanations, trees, plots and the HTML report."""
