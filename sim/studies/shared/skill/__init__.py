"""The skill check: does a verdict hold for careless, competent and strong players alike?"""
