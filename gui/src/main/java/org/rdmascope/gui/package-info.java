/** Starts the desktop application. */
package org.rdmascope.gui;
