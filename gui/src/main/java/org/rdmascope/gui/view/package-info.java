/** One pane for each view of a capture. Each draws a model, and holds no protocol logic. */
package org.rdmascope.gui.view;
