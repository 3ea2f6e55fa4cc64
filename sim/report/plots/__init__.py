"""Pictures of a result's tables. `gallery` says which a result has, and `charts` draws them."""
