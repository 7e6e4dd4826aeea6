<?xml version="1.0" encoding="UTF-8"?>
<tileset version="1.10" name="ruins" tilewidth="16" tileheight="16" tilecount="144" columns="16">
 <image source="ruins.png" width="256" height="144"/>
 <tile id="46"><animation><frame tileid="46" duration="260"/><frame tileid="47" duration="260"/><frame tileid="48" duration="260"/><frame tileid="49" duration="260"/></animation></tile>
 <tile id="50"><animation><frame tileid="50" duration="260"/><frame tileid="51" duration="260"/><frame tileid="52" duration="260"/><frame tileid="53" duration="260"/></animation></tile>
 <tile id="54"><animation><frame tileid="54" duration="260"/><frame tileid="55" duration="260"/><frame tileid="56" duration="260"/><frame tileid="57" duration="260"/></animation></tile>
 <tile id="58"><animation><frame tileid="58" duration="260"/><frame tileid="59" duration="260"/><frame tileid="60" duration="260"/><frame tileid="61" duration="260"/></animation></tile>
 <tile id="62"><animation><frame tileid="62" duration="260"/><frame tileid="63" duration="260"/><frame tileid="64" duration="260"/><frame tileid="65" duration="260"/></animation></tile>
 <tile id="66"><animation><frame tileid="66" duration="260"/><frame tileid="67" duration="260"/><frame tileid="68" duration="260"/><frame tileid="69" duration="260"/></animation></tile>
 <tile id="70"><animation><frame tileid="70" duration="260"/><frame tileid="71" duration="260"/><frame tileid="72" duration="260"/><frame tileid="73" duration="260"/></animation></tile>
 <tile id="74"><animation><frame tileid="74" duration="260"/><frame tileid="75" duration="260"/><frame tileid="76" duration="260"/><frame tileid="77" duration="260"/></animation></tile>
 <tile id="78"><animation><frame tileid="78" duration="260"/><frame tileid="79" duration="260"/><frame tileid="80" duration="260"/><frame tileid="81" duration="260"/></animation></tile>
</tileset>
