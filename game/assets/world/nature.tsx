<?xml version="1.0" encoding="UTF-8"?>
<tileset version="1.8" tiledversion="1.8.2" name="nature" tilewidth="16" tileheight="16" tilecount="160" columns="16">
 <image source="nature.png" width="256" height="160"/>
 <tile id="145">
  <animation>
   <frame tileid="145" duration="160"/>
   <frame tileid="146" duration="160"/>
   <frame tileid="147" duration="160"/>
   <frame tileid="148" duration="160"/>
  </animation>
 </tile>
</tileset>
