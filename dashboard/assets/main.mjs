// The functions that app.py connects to Dash's components.

import { follow, recount, taskNews } from "./actions.mjs";
import { request, setBusy, shown } from "./navigation.mjs";
import "./drawing.mjs";
import "./keyboard.mjs";
import "./stage.mjs";
import "./uploads.mjs";

document.cookie = `docdb_zone=${Intl.DateTimeFormat().resolvedOptions().timeZone}; path=/`;

window.dash_clientside = Object.assign(window.dash_clientside ?? {}, {
  docdb: {
    start() {
      setBusy(true);
      addEventListener("shown", recount, { once: true });
      return request(history.state?.top);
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

// Of a list's options that hold what was typed, Enter takes the first: so the closest come first.
window.dashMantineFunctions = {
  bestFirst({ options, search, limit }) {
    const typed = search.trim().toLowerCase();
    const place = ({ label }) => label.toLowerCase().indexOf(typed);
    const distance = (option) => (option.label.length > typed.length) + (place(option) > 0);
    const found = options.filter((option) => place(option) >= 0);
    return found.sort((one, other) => distance(one) - distance(other)).slice(0, limit);
  },
};

// A cell of the SQL console's grid that holds an id leads to what it identifies.
window.dashAgGridComponentFunctions = {
  IdLink: ({ value, path }) =>
    /^\d+$/.test(value) ? React.createElement("a", { href: path + value }, value) : value,
};
