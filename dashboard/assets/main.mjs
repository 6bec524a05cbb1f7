// The functions that app.py connects to Dash's components.

import { follow, taskNews } from "./actions.mjs";
import { address, setBusy, shown } from "./navigation.mjs";
import "./drawing.mjs";
import "./keyboard.mjs";
import "./stage.mjs";

window.dash_clientside = Object.assign(window.dash_clientside ?? {}, {
  docdb: {
    start() {
      setBusy(true);
      return { address: address() };
    },

    shown: (page) => void (page && shown(page)),

    taskNews: (news) => void (news && taskNews(news)),

    // Dash also calls this for a list that has only just appeared, with the value that it shows.
    chosen() {
      const [choosers] = dash_clientside.callback_context.inputs_list;
      const { id, value } = choosers.find(({ id, value }) => (value ?? "") !== id.shown) ?? {};
      if (!id) return;
      document.activeElement.blur();
      follow(id.to, [[id.sets, value]]).then((isDone) => {
        if (!isDone) dash_clientside.set_props(id, { value: id.shown || null });
      });
    },
  },
});

// A cell of the SQL console's grid that holds an id leads to what it identifies.
window.dashAgGridComponentFunctions = {
  IdLink: ({ value, path }) =>
    /^\d+$/.test(value) ? React.createElement("a", { href: path + value }, value) : value,
};
