"""The page of `nutgraf explain`, in real browsers. A package, so that its tests share one."""
