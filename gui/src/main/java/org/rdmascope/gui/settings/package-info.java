/** The user's preferences, and the file that keeps them. */
package org.rdmascope.gui.settings;
