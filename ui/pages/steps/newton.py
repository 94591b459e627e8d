"""The working of a step of Newton's method."""

import html

from core.analysis.arithmetic import StepArithmetic

from .typeset import Sheet, equation, number


def working(sheet: Sheet, step: StepArithmetic) -> str:
    """Where the direction d and the rate come from."""
    if not step.rate:
        return "<p>Newton's method has gone as low as it can, so α is 0 and W stays as it is.</p>"
    if step.hessians is None:
        return (
            "<p>A hinge has no curvature, so d does not come from G. Newton's method is applied to "
            "the conditions that hold at the minimum, with each point's margin as a constraint. "
            "That is called an interior-point method.</p>"
        )
    words = (
        "Newton's method is in use: d = H⁻¹ G. The Hessian H holds the objective's second "
        "derivatives, which say how fast the gradient changes as each weight moves."
    )
    first = sheet.rows[0]
    name = html.escape(sheet.problem.classifier_names[first])
    if sheet.problem.strategy.binary:
        words += " Each classifier has its own H."
        caption = f"H for {name}"
    else:
        words += f" It has a row and a column for each of the {step.before.size} weights."
        caption = f"H's block for {name}"
    if step.rate < 1 and not step.run.settings.learning_rate and not step.run.settings.rate_changes:
        words += (
            f" The whole step would raise the loss, so α was halved down to {number(step.rate)}."
        )
    return f"<p>{words}</p>{equation(sheet.by_feature('hessian', caption, step.hessians[first]))}"
