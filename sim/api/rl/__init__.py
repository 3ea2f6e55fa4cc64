"""This package offers each game as a PettingZoo environment. Only `environment` needs the extra."""
