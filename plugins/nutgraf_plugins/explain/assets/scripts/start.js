// Shows the view that the address names, and from then on keeps the address up to date.

history.scrollRestoration = "manual";
readAddress();
showWayBack();
watch(Object.keys(FIRST_VIEW), () => queueMicrotask(updateAddress));
addEventListener("scroll", updateAddress);
