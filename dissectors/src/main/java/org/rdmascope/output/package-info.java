/** The last step: results as people and programs read them. */
package org.rdmascope.output;
