import FobAuth0
import FobAuth0UI
import FoundationEssentials
import Gtk

// A plain GTK app with the MFA widget in its window: mfa-app CONFIGURATION_FILE, or mfa-app DOMAIN CLIENT_ID

let arguments = Array(CommandLine.arguments.dropFirst())
guard arguments.count == 1 || arguments.count == 2 else {
    print("Give a configuration file, or a domain and a client ID such as 'fob auth0 sandbox' prints.")
    exit(2)
}
gtk_init()

// The widget has the CSS class fob-mfa, so an app can restyle it.
let theme = gtk_css_provider_new()
gtk_css_provider_load_from_data(theme, ".fob-mfa button.suggested-action { background: #7a3e9d; }", -1)
gtk_style_context_add_provider_for_display(
    gdk_display_get_default(), OpaquePointer(theme), guint(GTK_STYLE_PROVIDER_PRIORITY_APPLICATION))

let window = UnsafeMutableRawPointer(gtk_window_new())?.assumingMemoryBound(to: GtkWindow.self)
gtk_window_set_title(window, "My App")
gtk_window_set_default_size(window, 480, 720)
do {
    let configuration =
        if arguments.count == 1 {
            try Auth0Configuration(contentsOf: URL(filePath: arguments[0]))
        } else {
            Auth0Configuration(tenant: try Tenant(domain: arguments[0], clientID: arguments[1]))
        }
    let widget = try makeMFAWidget(configuration: configuration)
    gtk_window_set_child(window, widget.assumingMemoryBound(to: GtkWidget.self))
} catch {
    print(error)
    exit(1)
}
gtk_window_present(window)
while g_list_model_get_n_items(gtk_window_get_toplevels()) > 0 { g_main_context_iteration(nil, 1) }
