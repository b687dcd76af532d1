// Shows what happens at the table without this player's doing.

import { listen } from "../listen.js";
import { present } from "./screen.js";

listen(document.getElementById("live"), (news, data) => {
  if (news === "screen") present(data);
  if (news === "lost" || news === "connected") document.getElementById("offline").hidden = news !== "lost";
});
