/** The main window around a capture: its menus, dialogs, start page and status bar. */
package org.rdmascope.gui.shell;
