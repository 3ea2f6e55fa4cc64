"""What should this card cost?"""
