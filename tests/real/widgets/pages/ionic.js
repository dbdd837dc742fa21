import { initialize } from "@ionic/core/components";
import { defineCustomElement as defineApp } from "@ionic/core/components/ion-app.js";
import { defineCustomElement as defineOption } from "@ionic/core/components/ion-select-option.js";
import { defineCustomElement as defineSelect } from "@ionic/core/components/ion-select.js";
import "@ionic/core/css/core.css";
import { cities } from "./shared/data.js";
import { main, report, show } from "./shared/page.js";

initialize();
for (const define of [defineApp, defineOption, defineSelect]) define();
// Overlays fill the application, which is meant to fill the window.
main.style.cssText = "inset: 0; width: auto";

const options = cities
  .slice(0, 5)
  .map((city) => `<ion-select-option value="${city}">${city}</ion-select-option>`)
  .join("");
show(`<ion-app><div style="width: 400px; margin: 100px">
  <ion-select label="Origin" value="Accra" interface="popover">${options}</ion-select>
  <ion-select label="Destination" value="Accra">${options}</ion-select>
</div></ion-app>`);
report(() => Object.fromEntries([...main.querySelectorAll("ion-select")].map((each) => [each.label, each.value])));
