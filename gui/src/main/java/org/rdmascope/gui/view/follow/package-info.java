/** The window that shows a connection's conversation. */
package org.rdmascope.gui.view.follow;
