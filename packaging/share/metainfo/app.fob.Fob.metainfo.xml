<?xml version="1.0" encoding="UTF-8"?>
<component type="desktop-application">
  <id>app.fob.Fob</id>
  <name>Fob</name>
  <summary>Your second factors, in one place that you own</summary>
  <metadata_license>CC0-1.0</metadata_license>
  <project_license>MIT</project_license>
  <description>
    <p>Fob keeps your one-time codes in one encrypted file, the same on all your computers, with no account and no server.</p>
    <ul>
      <li>Type a few letters and press Enter to copy a code</li>
      <li>Scan with the camera or from the screen, or import from another app</li>
      <li>Sync through any shared folder</li>
      <li>See lucky codes such as 777777 coming, and collect them</li>
    </ul>
  </description>
  <launchable type="desktop-id">app.fob.Fob.desktop</launchable>
  <provides>
    <binary>fob</binary>
  </provides>
  <supports>
    <control>keyboard</control>
    <control>pointing</control>
  </supports>
  <requires>
    <display_length compare="ge">360</display_length>
  </requires>
  <content_rating type="oars-1.1"/>
  <releases>
    <release version="0.2.0" date="2027-01-02"/>
    <release version="0.1.0" date="2026-12-25"/>
  </releases>
</component>
