// The Length slider and the Ranker menu.

byId("length").max = data.lengths.length - 1;
byId("length").oninput = (event) => change({ length: event.target.valueAsNumber });
watch(["length"], () => {
  const { label } = data.lengths[view.length];
  byId("length").value = view.length;
  byId("length").setAttribute("aria-valuetext", label);
  byId("limit").textContent = label;
});

byId("ranker").append(...data.rankers.map(({ name }) => element("option", {}, name)));
byId("ranker").onchange = (event) => change({ ranker: event.target.selectedIndex });
watch(["ranker"], () => {
  byId("ranker").selectedIndex = view.ranker;
});
