"""Ways to split, predict and score that the experiments on the robot cell share."""
