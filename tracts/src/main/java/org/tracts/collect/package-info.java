/** What the JDK's collections lack: see {@link org.tracts.collect.Lists}. */
package org.tracts.collect;
