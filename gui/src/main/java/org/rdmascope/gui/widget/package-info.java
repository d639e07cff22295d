/** Tables, drawing surfaces and other controls that the views share. */
package org.rdmascope.gui.widget;
