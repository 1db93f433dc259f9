internal import CFobAdwaita

/// A label of plain text. The text is never parsed as markup.
package final class Label: Widget {
    /// - Parameters:
    ///   - isAlert: Whether a screen reader should say it as it appears.
    ///   - isDecoration: Whether a screen reader should skip it.
    package init(
        _ text: @escaping @autoclosure () -> String, isAlert: Bool = false, isDecoration: Bool = false
    ) {
        let role =
            isAlert
            ? GTK_ACCESSIBLE_ROLE_ALERT
            : isDecoration ? GTK_ACCESSIBLE_ROLE_PRESENTATION : GTK_ACCESSIBLE_ROLE_LABEL
        super.init(gtk_label_get_type(), ["xalign": 0.0, "accessible-role": role.number])
        binding("label") { text().escapedForDisplay }
    }

    package func wrapping(width: Int = -1) -> Self {
        set("wrap", true)
        set("wrap-mode", PANGO_WRAP_WORD_CHAR.number)
        set("max-width-chars", width)
        return self
    }

    /// - Parameter beforeSiblings: Whether this label shrinks completely before its siblings shrink at all.
    package func ellipsized(beforeSiblings: Bool = false) -> Self {
        if beforeSiblings {
            set("max-width-chars", 1)
            set("hexpand", true)
        }
        set("ellipsize", PANGO_ELLIPSIZE_END.number)
        set("single-line-mode", true)
        return self
    }

    /// Lets an ellipsized label wrap once before it is cut off.
    package func onTwoLines() -> Self {
        set("single-line-mode", false)
        set("lines", 2)
        set("yalign", 0.0)
        return wrapping()
    }

    /// Wraps without hyphens, which in an address would look like part of the name.
    package func unhyphenated() -> Self {
        let attributes = pango_attr_list_new()
        pango_attr_list_insert(attributes, pango_attr_insert_hyphens_new(0))
        gtk_label_set_attributes(opaque, attributes)
        pango_attr_list_unref(attributes)
        return self
    }

    package func ellipsizedAtStart() -> Self { with { $0.set("ellipsize", PANGO_ELLIPSIZE_START.number) } }

    /// Fixes the direction, because a right-to-left language would swap a code's groups of digits.
    package func leftToRight() -> Self { with { gtk_widget_set_direction($0.pointer(), GTK_TEXT_DIR_LTR) } }

    package func textAtEnd() -> Self {
        set("xalign", 1.0)
        set("justify", GTK_JUSTIFY_RIGHT.number)
        return self
    }

    package func textCentered() -> Self {
        set("xalign", 0.5)
        set("justify", GTK_JUSTIFY_CENTER.number)
        return self
    }
}
