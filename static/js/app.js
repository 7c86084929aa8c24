// What every page does.
import "./filters.js";
import "./forms.js";
import "./keys.js";
import "./pair-dialog.js";
import "./run-status.js";
import "./section-search.js";
import "./tables.js";
import "./toasts.js";
