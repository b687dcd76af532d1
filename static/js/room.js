// A child's page away from a table: it shows a pause, and follows when the class is called to its seats.

import { listen } from "./listen.js";

listen(document.getElementById("live"), (news, data) => {
  if (news !== "paused") return;
  for (const notice of document.querySelectorAll("[data-while-paused]")) notice.hidden = data !== "yes";
});
