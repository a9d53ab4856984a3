<?xml version="1.0" encoding="UTF-8"?>
<component type="desktop-application">
  <id>org.plandiff.plandiff</id>
  <name>plandiff</name>
  <summary>Compare two Terraform or OpenTofu plans</summary>
  <metadata_license>CC0-1.0</metadata_license>
  <project_license>GPL-3.0-only</project_license>
  <description>
    <p>
      Open two plans and see side by side whether they differ, where, and whether it matters. Ordering noise is
      kept apart from real changes, diffs that never settle are called out, and secrets stay hidden.
    </p>
    <p>Reports export as HTML, Markdown, JSON, text and PDF. A command-line tool gates an apply on an approved plan.</p>
  </description>
  <launchable type="desktop-id">plandiff.desktop</launchable>
  <provides>
    <binary>plandiff</binary>
    <binary>plandiff-cli</binary>
  </provides>
  <content_rating type="oars-1.1"/>
  <releases>
    <release version="1.2.0" date="2026-12-31"/>
    <release version="1.1.0" date="2026-12-25"/>
    <release version="1.0.0" date="2026-12-25"/>
  </releases>
</component>
