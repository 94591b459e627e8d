"""Short guided lessons: predict, try it live, then read why. The shell draws them."""
