"""Who wins, how often, and how fast?"""
